"""The only code that changes an event. Each function is one transaction, or raises `Refused`."""
