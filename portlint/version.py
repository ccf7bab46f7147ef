"""The release number. It is written here so that a clone without tags can be installed."""

VERSION = "0.1.0"
