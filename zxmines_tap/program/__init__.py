"""Stored lines and variables: encoding, decoding and listing."""
