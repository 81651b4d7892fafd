"""The LED and buzzer board: its protocol, serial link and virtual twin."""
