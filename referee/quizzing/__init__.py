"""In a maths game the children answer first. Here a flip is posed, and their answers are marked."""
