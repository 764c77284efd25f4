"""Mark trusted results and alarms, and let each series show its result by the stricter rule"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_NEWEST = ["measured_at", "id"]
_SETUP = ["processor_id", "toolchain", "benchmark"]

# `->` refuses a document that holds \u0000 anywhere, and no field that is read here can hold one.
# Most results are trusted and stand as they did, so only the others are written.
_JUDGE = r"""
    CREATE TEMPORARY TABLE judged ON COMMIT DROP AS
    SELECT id, series_id, standing AS was, is_trusted, is_alarm, CASE
        WHEN standing = 0 THEN 0
        WHEN is_trusted OR is_alarm THEN 4
        WHEN status <> 'ok' THEN 1
        WHEN NOT own_cycles OR (contended AND NOT verified) THEN 2
        ELSE 3
    END AS standing
    FROM (
        SELECT id, series_id, standing, status, nature, clock, grade,
               checks -> 'known_answers' ->> 'outcome' AS answers,
               checks -> 'constant_time' ->> 'outcome' AS timing
        FROM results, json_to_record(
            CAST(replace(CAST(summary AS text), '\u0000', '\u0001') AS json)
        ) AS facts(clock text, grade text, checks json)
    ) stated, LATERAL (
        SELECT status = 'ok' AND nature <> 'imported'
                   AND clock IN ('pmu', 'calibrated-tsc', 'simulated') AS own_cycles,
               grade IS NOT DISTINCT FROM 'contended' AS contended,
               answers IS NOT DISTINCT FROM 'passed' AS verified
    ) found, LATERAL (
        SELECT own_cycles AND verified AND NOT contended AS is_trusted,
               nature <> 'imported' AND (
                   status IN ('wrong', 'crashed') OR coalesce(timing IN ('leak', 'failed'), false)
               ) AS is_alarm
    ) marks
    WHERE is_alarm OR NOT is_trusted
"""
_MARK = """
    UPDATE results
    SET is_trusted = judged.is_trusted, is_alarm = judged.is_alarm, standing = judged.standing
    FROM judged WHERE results.id = judged.id
"""
_MOVED = "SELECT DISTINCT series_id FROM judged WHERE standing <> was"
_UNMARK_CURRENT = f"""
    UPDATE results SET is_current = false WHERE is_current AND series_id IN ({_MOVED})
"""
_MARK_CURRENT = f"""
    UPDATE results SET is_current = true
    WHERE id = ANY(ARRAY(
        SELECT (
            SELECT id FROM results WHERE series_id = moved.series_id AND standing > 0
            ORDER BY standing DESC, measured_at DESC, id DESC LIMIT 1
        )
        FROM ({_MOVED}) moved
    ))
"""


def upgrade() -> None:
    for name in ("ix_results_wrong", "ix_results_current_of_setup"):
        op.drop_index(name, "results")
    for name, default in (("is_trusted", "true"), ("is_alarm", "false")):
        op.add_column(
            "results", sa.Column(name, sa.Boolean(), nullable=False, server_default=default)
        )
        op.alter_column("results", name, server_default=None)
    for statement in (_JUDGE, "ANALYZE judged", _MARK, _UNMARK_CURRENT, _MARK_CURRENT):
        op.execute(statement)
    op.create_index(
        "ix_results_alarms",
        "results",
        ["series_id", *_NEWEST],
        postgresql_where=sa.text("is_alarm"),
    )
    op.create_index(
        "ix_results_current_of_setup",
        "results",
        _SETUP,
        postgresql_include=["nature", "is_trusted"],
        postgresql_where=sa.text("is_current"),
    )
    # Or the planner would guess that half of all results are alarms.
    op.execute("ANALYZE results (is_alarm, is_trusted, standing)")
