"""The pages. They render views and perform actions, and hold no rule."""
