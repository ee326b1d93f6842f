"""Programs under test, in another process or in this one."""
