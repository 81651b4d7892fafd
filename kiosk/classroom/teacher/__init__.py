"""The teacher's side of the classroom: the register, the line to every table, and the page."""
