"""Falcon signature verification."""
