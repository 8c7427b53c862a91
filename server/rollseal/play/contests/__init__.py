"""Events: scored threads of calls. The code says “contest”, since an `Event` is an entry of the log."""
