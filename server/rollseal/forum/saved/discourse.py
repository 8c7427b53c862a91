"""A Discourse topic, as /t/ID.json gives it."""

from pydantic import BaseModel, ValidationError

from rollseal.forum.saved.posts import Post, SavedPage
from rollseal.forum.saved.words import fragment_words
from rollseal.refusal import Refusal


class _Post(BaseModel):
    id: int | None = None
    post_number: int | None = None
    username: str | None = None
    cooked: str = ""


class _Stream(BaseModel):
    posts: list[_Post]
    stream: list[int] = []


class _Topic(BaseModel):
    post_stream: _Stream


def read_discourse(name: str, text: str) -> SavedPage:
    try:
        topic = _Topic.model_validate_json(text).post_stream
    except ValidationError:
        message = f"{name} holds no posts: it is not the whole JSON of a Discourse topic (/t/ID.json)."
        raise Refusal("invalid", message) from None
    posts = (
        Post(
            str(post.id or post.post_number or f"{name}#{count}"), post.username, *fragment_words(post.cooked)
        )
        for count, post in enumerate(topic.posts, 1)
    )
    places = tuple(post.post_number for post in topic.posts if post.post_number)
    return SavedPage(name, tuple(posts), places=places, stream=tuple(map(str, topic.stream)))
