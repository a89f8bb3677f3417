"""READMEs as project generators write them."""

import re

from courtroom.analysis.prose.readme import Block
from courtroom.text import word_count

_SIGNATURES = {
    "Create React App": "project was bootstrapped with create react app",
    "Vite": "this template (provides a minimal setup to get|should help get you started developing with)",
    "Next.js": "project bootstrapped with create-next-app",
    "Angular": "project was generated (with|using) angular cli",
    "Nest": "nest framework typescript starter repository",
    "Svelte": "everything you need to build a svelte project",
    "Expo": "project created with create-expo-app",
    "Flutter": "this project is a starting point for a flutter application",
    "Rails": "this readme would normally document whatever steps",
    "dbt": "welcome to your new dbt project",
    "GitLab": "to make it easy for you to get started with gitlab",
    "BlueJ": "this is the project readme file. here, you should describe",
    "Visual Studio Code": "welcome to the vs code java world",
}
_STOCK_HEADING = re.compile(
    r"\W*(getting started( with .*)?|get started|available scripts|(npm|yarn) .*|learn more|deploy on vercel|deployment"
    r"|code (splitting|scaffolding)|analyzing the bundle size|making a progressive web app|advanced configuration"
    r"|expanding the eslint configuration|react compiler|recommended (ide|browser) setup|customize configuration"
    r"|project setup|development server|build(ing)?|running (unit|end-to-end) tests|further help"
    r"|(additional )?resources"
    r"|using the starter project|add your files|integrate with your tools|collaborate with your team|test and deploy"
    r"|editing this readme|suggestions for a good readme|folder structure|dependency management|creating a project"
    r"|developing|support|stay in touch|license|get a fresh project|join the community)\W*",
    re.IGNORECASE,
)
_LAST_STOCK_HEADING = "suggestions for a good readme"  # Under it, GitLab shows every heading that a README may have.
_OWN_WORDS = 25


def generator_of(blocks: list[Block]) -> tuple[str, Block] | None:
    """The generator and its mark, if the student added next to nothing outside the sections that it wrote."""
    mark, own_words, is_stock = None, 0, False
    for block in blocks:
        text = " ".join(block.text.lower().split())
        generator = next((name for name, signature in _SIGNATURES.items() if re.search(signature, text)), None)
        if generator:
            mark = mark or (generator, block)
            own_words += word_count(" ".join(re.findall(r"(?m)^[A-Z ]+:(.*)", block.text)))  # A form, filled in.
        elif text == _LAST_STOCK_HEADING:
            break
        elif block.kind == "heading":
            is_stock = bool(_STOCK_HEADING.fullmatch(text))
        elif not is_stock and not any(link.startswith("http") for link in block.links):
            own_words += word_count(re.sub(r"(?m)^[A-Z ]+:", "", block.text))
    return mark if own_words < _OWN_WORDS else None
