"""Forms, which turn what was typed into typed actions."""
