"""The signed log: its bytes, its dice and its checks. Knows no game rule."""
