"""`python -m sitegen`: write every page into a work folder, and have MkDocs build the site from there."""

import argparse
import logging
import shutil
from pathlib import Path

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

from ligretto_spec.protocol import registry
from ligretto_spec.render.svg import STYLE

from . import downloads, options, playground, presets, rules, trace
from .embeds import with_drawings
from .markup import DOCS, ROOT, Page, finished
from .nav import navigation


def generate(docs: Path) -> list[Page]:
    """Fill a folder with the written pages, their drawings put in, and with all that is generated."""
    shutil.rmtree(docs, ignore_errors=True)
    shutil.copytree(DOCS, docs)
    games = [registry.game_named(name) for name in registry.GAMES]
    pages = [with_drawings(path) for path in sorted(DOCS.rglob("*.md"))]
    pages += [rules.index(games), presets.index(games), downloads.build(docs, games)]
    for game in games:
        pages += [*rules.pages(game), trace.page(game), *presets.pages(game), *options.pages(game)]
    for page in pages:
        (docs / page.path).parent.mkdir(parents=True, exist_ok=True)
        (docs / page.path).write_text(finished(page), encoding="utf-8")
    (docs / "assets" / "cards.css").write_text(STYLE, encoding="utf-8")
    playground.build(docs)
    return pages


def main() -> None:
    """Build the site. As with `mkdocs build --strict`, any warning fails the build."""
    parser = argparse.ArgumentParser(prog="python -m sitegen", description="Build the rule book site.")
    parser.add_argument("--work", type=Path, default=ROOT / "build", help="its folder docs/ is replaced")
    parser.add_argument("--out", type=Path, default=ROOT / "site", help="is replaced by the site")
    parser.add_argument("--draft", action="store_true", help="let warnings, such as broken links, pass")
    arguments = parser.parse_args()
    docs, out = (arguments.work / "docs").resolve(), arguments.out.resolve()
    if docs == DOCS:
        parser.error("--work would replace the written pages. Name another folder.")
    if out.is_dir() and any(out.iterdir()) and not (out / "assets" / "cards.css").exists():
        parser.error(f"{out} holds something other than this site. Empty it, or name another folder.")
    logging.basicConfig(format="%(levelname)s: %(message)s")
    nav = navigation(generate(docs))
    try:
        build(
            load_config(
                str(ROOT / "mkdocs.yml"), docs_dir=str(docs), site_dir=str(out), nav=nav, strict=not arguments.draft
            )
        )
    except Abort as error:
        raise SystemExit(error.message) from None
    print(f"The site is in {out}")


if __name__ == "__main__":
    main()
