"""The product's version."""

VERSION = "2.0.0.dev0"
