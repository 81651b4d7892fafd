"""The simulated people and devices that the trials and the tests play with."""
