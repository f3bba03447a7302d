"""What leaves the app as a spreadsheet or as text."""
