"""Read the files and the pasted text of a job."""

from __future__ import annotations

from bot.chat.reply import Refused
from bot.chat.wording.general import offer
from bot.features.league.files.exports.reading import is_export, read_export
from bot.features.league.files.league_file import FileContents, read_league_file
from bot.features.league.files.mistakes import LeagueFileMistake
from bot.features.league.job import LeagueJob
from bot.features.league.wording import changes
from bot.features.league.wording.files import cannot_read
from bot.features.league.wording.mistakes import CAUSES
from core.league.amending import Amended
from core.league.near_misses import near_misses
from core.league.sources import of_feed
from core.mistakes import Mistake
from grammar.league import pasted
from grammar.league.choices import competition_names
from grammar.league.clocks import score_in_play

_WORDS_IN_A_NAME = 2  # so short a text was more likely meant as a league's name than as a match


def read_attachments(job: LeagueJob) -> FileContents:
    t = job.t
    files = list(job.files)
    text, is_vouched_for = pasted.split_off_exactly(job.text)
    if text and not job.feed:
        files.append((t("the pasted text"), text.encode()))
    if not files and job.subcommand == "add":
        raise Refused(
            t.line("Attach a file, paste some games, or put a late team's name after `add team`.")
        )
    if not files:
        leagues = t.comma.join(competition_names(t.language.vocabulary))
        raise Refused(
            t.line(
                "Attach a file, paste some games, or name a league: {leagues}.", leagues=leagues
            ),
            offer(t, ["/league load demo", "/league load Reds 2-1 Blues; Reds v Greens"]),
        )
    together = FileContents()
    for index, (name, content) in enumerate(files):
        contents = _read(job, name, content, is_pasted=index >= len(job.files))
        if job.feed:
            year = job.feed_years[index]
            contents.sources = [of_feed(source, job.feed, year) for source in contents.sources]
        if not job.files and not is_vouched_for:
            _ask_about_near_misses(job, contents)
        together.sources += contents.sources
        together.remarks += contents.remarks
        together.readings += contents.readings
    return together


def attached_export(job: LeagueJob) -> Amended | None:
    """If that is all that was sent."""
    if len(job.files) != 1 or job.text or not is_export(job.files[0][1]):
        return None
    ((name, content),) = job.files
    try:
        return read_export(content, job.today)
    except Mistake as mistake:
        t = job.t
        if isinstance(mistake.kind, LeagueFileMistake):
            cause = cannot_read(t, name, mistake)
        else:  # without the commands that are offered for the same mistake when it is typed
            cause = t.line(CAUSES[mistake.kind], **mistake.values)
        raise Refused(cause, t.line("Nothing was changed.")) from None


def _ask_about_near_misses(job: LeagueJob, contents: FileContents) -> None:
    """Of pasted games, which a button can send again. A file's are pointed out once it is loaded."""
    matches = [match for source in contents.sources for match in source.matches]
    if misses := near_misses(matches, job.view if job.document else None):
        command = f"/league {job.subcommand}"
        if job.subcommand == "load" and job.name:
            command += f" as {job.name}:"
        mended = pasted.with_names_replaced(job.text, misses)
        offers = [f"{command} {mended}", f"{command} exactly: {job.text}"]
        raise changes.near_misses(job.t, misses, offers)


def _read(job: LeagueJob, name: str, content: bytes, is_pasted: bool) -> FileContents:
    try:
        if is_export(content):
            raise Mistake(LeagueFileMistake.EXPORT_NOT_ALONE)
        if is_pasted and not pasted.is_chat(job.text) and (found := score_in_play(job.text)):
            raise Mistake(LeagueFileMistake.STILL_IN_PLAY, found=found)
        return read_league_file(name, content, job.today)
    except Mistake as mistake:
        t = job.t
        lines = [cannot_read(t, name, mistake), t.line("Nothing was changed.")]
        if job.subcommand == "load" and not job.files and len(job.text.split()) <= _WORDS_IN_A_NAME:
            lines.append(offer(t, ["/league load epl", "/league load demo"]))
        raise Refused(*lines) from None
