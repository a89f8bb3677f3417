"""Markdown as a reader gets it."""

from markdown_it import MarkdownIt

RENDERER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
MARKUP = (
    "![x](http://evil.example/x.png) <img src=x> [a](b) <b>b</b> | *c* ~~d~~ &lt; $e$ __init__.py `f` \\\n"
    "\n# Title\n```\n- item\n| a | b |\n| - | - |"
)


def tokens(markdown):
    return [token for block in RENDERER.parse(markdown) for token in (block, *(block.children or ()))]


def structure(markdown):
    """Every element but plain text and inline code."""
    return [token.type for token in tokens(markdown) if token.type not in ("text", "code_inline")]


def visible(markdown):
    return "".join(token.content for token in tokens(markdown) if token.type in ("text", "code_inline"))


def links(markdown):
    return [token.attrs["href"] for token in tokens(markdown) if token.type == "link_open"]
