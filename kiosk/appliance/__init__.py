"""Makes a Linux computer, such as a Raspberry Pi, start the table at boot."""
