"""Saved pages of a forum thread, read into posts that hold only their authors' own words."""

from rollseal.forum.saved.files import MAX_BYTES, read_posts
from rollseal.forum.saved.merging import Merged, merge
from rollseal.forum.saved.posts import Link, Post, SavedPage

__all__ = ["MAX_BYTES", "Link", "Merged", "Post", "SavedPage", "merge", "read_posts"]
