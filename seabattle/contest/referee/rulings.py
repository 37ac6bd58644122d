"""The referee's rulings in words. An unknown code, as from an imported game, is shown as it is."""

from dataclasses import replace

from seabattle.contest.faults import Fault, fleet_of
from seabattle.contest.process.launching import Resource
from seabattle.errors import Phrase, SeaBattleError, excerpt
from seabattle.rules.events import Clocked, Forfeited, PlayedOn, Reason, Warned
from seabattle.text.escaping import inert
from seabattle.text.language import N_, _, ngettext
from seabattle.text.naming import reason_name
from seabattle.text.refusals import refusal_text

_WARNINGS = {
    "repeated_shot": N_("it fired at a cell already shot, which counts as a miss"),
    "exit_status": N_("it exited with a status other than 0"),
    "fleet_name": N_("its fleet file is not named Craft.txt, but was accepted"),
    "fleet_changed": N_("it changed its fleet file; the first fleet stands"),
    "first_shot_ignored": N_("its first launch left a command.txt that holds no shot"),
    "left_children": N_("it left processes running, which were killed"),
    "same_fleet": N_("it used the same fleet again, which the contest forbids"),
}
_CAUSES: dict[str, str] = {
    Reason.TIMEOUT: N_("it was still running after the {evidence} ms allowed"),
    Reason.REPEATED_SHOT: N_("it had fired at {evidence} before"),
    Reason.TOO_MANY_SHOTS: N_("it has used up its {evidence} shots"),
    Resource.MEMORY: N_("it took more than the {evidence} MB of memory allowed"),
    Resource.DISK: N_("it took more than the {evidence} MB of disk space allowed"),
    Resource.PROCESSES: N_("it had more than the {evidence} processes allowed"),
    Fault.MISSING: N_("it wrote no {file} in its folder"),
    Fault.STALE: N_("it did not write {file} again"),
    Fault.EMPTY: N_("{file} is empty; was it closed?"),
    Fault.NOT_A_FILE: N_("{file} is a folder, a link or a pipe, not a plain file"),
    Fault.UNREADABLE: N_("{file} cannot be opened"),
    Fault.TOO_LARGE: N_("{file} is far too large (bytes: {evidence})"),
    Fault.NOT_A_SHOT: N_("{file} holds “{evidence}”, not two numbers such as 3,7"),
    Fault.OFF_BOARD: N_("{evidence} is off the board: columns and rows count from 0 to 9"),
    Fault.NOT_A_ROW: N_("{file} has the line “{evidence}”, not ten of the digits 0 and 1"),
    Fault.ROW_COUNT: N_("{file} needs ten lines, and has {evidence}"),
    Fault.COPIES_DIFFER: N_("its fleet files differ: {evidence}"),
    Fault.SEVERAL_FILES: N_("it wrote no {file}, but several files like it: {evidence}"),
    Fault.SAME_FLEET: N_("it has used this fleet before, and every game needs a new one"),
    Fault.EXIT_STATUS: N_("it exited with status {evidence}, and left no valid {file}"),
    Fault.SIGNAL: N_("it was ended by the signal {evidence}"),
    Fault.CANNOT_START: N_("it could not be started again ({evidence})"),
    Fault.FOLDER_LOST: N_("it removed or locked its own folder"),
    Fault.SUPERVISOR_LOST: N_("the process that was timing it was killed"),
}


def warning_text(code: str) -> str:
    return _(_WARNINGS[code]) if code in _WARNINGS else inert(excerpt(code))


def ruling_text(event: Warned | Clocked | PlayedOn | Forfeited, who: str) -> str:
    """Describe one of the referee's events as one line of the move log."""
    match event:
        case Warned(warning=code):
            return _("Warning for {who}: {warning}").format(who=who, warning=warning_text(code))
        case Clocked(launches=launches, slowest_ms=slowest, total_ms=total):
            return ngettext(
                "{who}: {count} launch, the slowest {slowest} ms, {total} ms in all",
                "{who}: {count} launches, the slowest {slowest} ms, {total} ms in all",
                launches,
            ).format(who=who, count=launches, slowest=slowest, total=total)
        case PlayedOn(cells=cells, stopped=stopped):
            sentence = (
                _("Outside the game, {who} shot on and stopped ({reason}). Further shots: {count}")
                if stopped
                else _("Outside the game, {who} shot on and sank the fleet. Further shots: {count}")
            )
            return sentence.format(
                who=who, count=len(cells), reason=stopped and reason_name(stopped)
            )
    parts = [forfeit_text(event, who), cause_text(event)]
    if output := " | ".join(output_tail(event.output, 3)):
        parts.append(_("its output ends: {output}").format(output=output))
    return "; ".join(filter(None, parts))


def forfeit_text(forfeit: Forfeited, who: str) -> str:
    if forfeit.move:
        sentence = _("{who} forfeits at move {move}, after {ms} ms: {reason}")
    else:
        sentence = _("{who} forfeits while placing (move 0), after {ms} ms: {reason}")
    reason = reason_name(forfeit.reason)
    return sentence.format(who=who, move=forfeit.move, ms=forfeit.ms, reason=reason)


def cause_text(forfeit: Forfeited) -> str:
    """Say what exactly the bot did wrong, or nothing if the event does not tell."""
    if error := _fleet_error(forfeit):
        return refusal_text(error).rstrip(".")
    evidence = inert(excerpt(forfeit.evidence or "", 200))
    template = _CAUSES.get(forfeit.detail or forfeit.reason)
    if not template or (not evidence and "{evidence}" in template):
        return " ".join(filter(None, (inert(excerpt(forfeit.detail or "")), evidence)))
    file = "command.txt" if forfeit.move else "Craft.txt"
    cause = _(template).format(file=file, evidence=evidence)
    if forfeit.reason is Reason.TIMEOUT and forfeit.cpu_ms is not None:
        return _("{cause}, and had used {ms} ms of processor time").format(
            cause=cause, ms=forfeit.cpu_ms
        )
    return cause


def cause_key(forfeit: Forfeited) -> tuple[Reason | str, ...]:
    """Give a value that is equal for the forfeits that have one cause.

    Each signal and each exit status is a cause of its own. Other evidence, such as the cell that
    was off the board, is only an example of its cause.
    """
    if error := _fleet_error(forfeit):
        return forfeit.reason, *sorted(_templates(error.phrase))
    evidence = forfeit.evidence if forfeit.reason is Reason.CRASH else "?"
    return forfeit.reason, cause_text(replace(forfeit, evidence=evidence, cpu_ms=None))


def _templates(value: object) -> set[str]:
    """Give the templates of a phrase and of all the phrases inside it."""
    if isinstance(value, Phrase):
        return {value.template} | _templates(list(value.values.values()))
    return set().union(*map(_templates, value)) if isinstance(value, list) else set()


def _fleet_error(forfeit: Forfeited) -> SeaBattleError | None:
    if forfeit.detail == Fault.ILLEGAL_FLEET:
        try:
            fleet_of((forfeit.evidence or "")[:100])
        except SeaBattleError as error:
            return error
    return None


def output_tail(output: str, count: int) -> list[str]:
    """Return the last lines that a bot printed, made safe for a terminal."""
    lines = [line.rstrip().expandtabs(4) for line in output.splitlines() if line.strip()][-count:]
    return [line if len(line) <= 200 else "…" + line[-199:] for line in map(inert, lines)]
