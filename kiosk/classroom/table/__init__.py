"""A station's side of the classroom: joining it, following the teacher, and owing results."""
