"""The desk's pages and downloads."""
