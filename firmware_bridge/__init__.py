"""The board of digits, buzzer and buttons: its protocol, serial link and virtual twin."""

from firmware_bridge.board import Board, BoardError, BoardState, Button, Report, Sound
from firmware_bridge.serial_board import SerialBoard
from firmware_bridge.virtual_board import VirtualBoard

__all__ = ["Board", "BoardError", "BoardState", "Button", "Report", "SerialBoard", "Sound", "VirtualBoard"]
