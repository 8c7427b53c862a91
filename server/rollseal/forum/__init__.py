"""Text that goes to a forum or comes from one."""
