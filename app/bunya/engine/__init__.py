"""Every job that a page can ask for, done synchronously. What cannot be done raises `Refusal`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from bunya.engine.files import File
from bunya.engine.jobs import FILE_JOBS, figure_job, find, find_figure
from bunya.kit.memory import Memory
from bunya.locales import speaking


class Engine:
    """A caller that must choose where each job runs can use the pieces in `jobs` itself, inside `serving`."""

    def __init__(self) -> None:
        self.memory = Memory()

    @contextmanager
    def serving(self, lang: str) -> Iterator[None]:
        with speaking(lang), self.memory.in_use():
            yield

    def ask(
        self,
        figure_id: str,
        job: str,
        link: Mapping[str, str],
        arguments: Mapping[str, str],
        lang: str = "en",
    ) -> File:
        """A job on a figure, whose state is spelt as in a link."""
        with self.serving(lang):
            figure = find_figure(figure_id)
            return figure_job(job, arguments).run(figure, figure.state.from_link(link))

    def read(self, job: str, content: bytes, arguments: Mapping[str, str], lang: str = "en") -> File:
        """A job on a reader's file."""
        with self.serving(lang):
            return find(FILE_JOBS, job)(content, arguments)
