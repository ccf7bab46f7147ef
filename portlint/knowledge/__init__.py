"""What each platform offers, as data files and the look-ups over them."""
