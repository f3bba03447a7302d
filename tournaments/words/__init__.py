"""Typed data put into words. Nothing here is stored."""
