"""Fonts, the widget theme and the report template."""
