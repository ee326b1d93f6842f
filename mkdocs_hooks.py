"""Connects `sitegen.site` to MkDocs. It uses the events of MkDocs itself, and nothing of the theme."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as MkDocsPage

from ligretto_spec import InvalidInput
from sitegen import search, site
from sitegen.markup import DOCS, Page

_FOLDER = TemporaryDirectory(prefix="ligretto-spec-site-")


@cache
def _generated() -> dict[str, Page]:
    """Generated once, so that `mkdocs serve` is quick to show an edit."""
    return site.generate(Path(_FOLDER.name))


def on_config(config: MkDocsConfig) -> None:
    config["nav"] = site.expanded(config.nav, _generated())
    config.extra_css = ["assets/cards.css", *(f"assets/{path.name}" for path in sorted(DOCS.glob("assets/*.css")))]


def on_files(files: Files, config: MkDocsConfig) -> None:
    written = files.documentation_pages()
    sources = [page for file in written for page in site.linked_sources(file.src_uri, file.content_string)]
    for page in [*_generated().values(), *sources]:
        if replaced := files.get_file_from_path(page.path):
            files.remove(replaced)
        files.append(File.generated(config, page.path, content=site.source_of(page)))
    for path in sorted(Path(_FOLDER.name).rglob("*.*")):
        files.append(File.generated(config, path.relative_to(_FOLDER.name).as_posix(), abs_src_path=str(path)))


def on_page_markdown(markdown: str, page: MkDocsPage, **others: object) -> str:
    try:
        return site.finished(page.file.src_uri, markdown)
    except InvalidInput as error:
        raise PluginError(f"docs/{page.file.src_uri}: {error}") from None


def on_post_build(config: MkDocsConfig) -> None:
    search.tune(Path(config.site_dir, "search", "search_index.json"))
