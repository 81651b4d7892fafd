"""Tables whose camera, screen and voice are a tablet's, and whose stations run here.

Each joins the room through the broker, as any table does. See docs/reference/tablets.md.
"""
