"""The only code that touches what students hand in."""
