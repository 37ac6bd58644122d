"""The JSON of `sb bot check`, `sb bot rerun` and `sb bot bench`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from seabattle.contest.intake.bots import Bot
from seabattle.contest.intake.classes import ClassFolder, student_of
from seabattle.contest.practice.checking import CheckReport
from seabattle.contest.practice.rerunning import Rerun
from seabattle.contest.practice.skill import SkillReport
from seabattle.contest.practice.trials import CheckedMove, Trial
from seabattle.contest.referee.program import printed
from seabattle.store.json_values import Json, fields_of, to_json


def _trial_json(trial: Trial) -> Json:
    return {
        "ok": trial.forfeit is None,
        "forfeit": to_json(trial.forfeit),
        "warnings": list(dict.fromkeys(trial.warnings)),
        "slowest_ms": max(trial.times, default=0),
        "steps": [_move_json(move) for move in trial.moves],
    }


def check_json(bot: Bot, report: CheckReport) -> Json:
    return {
        **_trial_json(report.game),
        "ok": report.forfeit is None,
        **fields_of(report, "forfeit", "warnings", "first_result", "mistakes"),
        "leftovers": [path.as_posix() for path in report.leftovers],
        **fields_of(bot, "program", "language"),
        "sources": bot.has_sources,
        "note": bot.note and bot.note.fill(),
    }


def class_check_json(group: ClassFolder, reports: Mapping[str, CheckReport]) -> Json:
    def entry_json(key: str) -> Json:
        if key not in reports:
            error, (language, sources) = group.broken[key], group.written_in[key]
            about = {"name": None, "ok": False, "language": language, "sources": sources}
            return about | {"error": error.code, "message": str(error)}
        checked = check_json(group.bots[key], reports[key])
        del checked["steps"]
        return {"name": group.bots[key].name} | checked | {"error": None, "message": None}

    entries = [
        {"folder": key, "student": student_of(key).name, "id": student_of(key).id} | entry_json(key)
        for key in sorted([*reports, *group.broken])
    ]
    return {
        "ok": all(entry["ok"] for entry in entries),
        "entries": entries,
        "passed_over": [
            {"name": name, "reason": reason.fill()} for name, reason in group.passed_over.items()
        ],
    }


def rerun_json(rerun: Rerun, kept: Path | None, command: Sequence[str] | None) -> Json:
    return {
        **_trial_json(rerun.trial),
        **fields_of(rerun, "recorded_forfeit", "differs_at"),
        "kept": to_json(kept),
        "command": command,
    }


def skill_json(report: SkillReport) -> Json:
    return {
        **to_json(report.skill),
        **fields_of(report, "games", "seed", "levels", "forfeits"),
        "different_fleets": len({fleet.mask for fleet in report.fleets}),
    }


def _move_json(move: CheckedMove) -> Json:
    launch, shot = move.launch, move.shot
    return {
        "move": move.number,
        "ms": launch and launch.ms,
        "given": move.given,
        "cell": shot and to_json(shot.cell),
        "result": shot and shot.result,
        "output": printed(launch) if launch else "",
    }
