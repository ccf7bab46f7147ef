"""What the flags, the settings files and a compile database ask for."""
