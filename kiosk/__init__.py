"""The parts put together: the table loop, its outputs and the command line."""
