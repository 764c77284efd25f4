"""Takes a database back to the schema of 0.1.0, so that a test can migrate it."""

# As 0.1.0 ranked results: by their status, clock and grade alone.
AS_OF_0007 = """
ALTER TABLE results DROP is_trusted, DROP is_alarm, DROP from_worker;
ALTER TABLE processors DROP changed_at, ADD vendor text, ADD family int, ADD model int,
    ADD core_type text, ADD microarchitecture text, ADD brand text;
ALTER TABLE runs DROP measured_at, DROP link;
CREATE INDEX ix_runs_finished_at_id ON runs (finished_at, id);
CREATE INDEX ix_runs_host_id_finished_at_id ON runs (host_id, finished_at, id);
CREATE INDEX ix_results_best ON results (series_id);
CREATE INDEX ix_results_best_of_host ON results (series_id);
ALTER TABLE jobs DROP until_quiet;
CREATE INDEX ix_results_wrong ON results (series_id);
CREATE INDEX ix_results_current_of_setup ON results (benchmark);
UPDATE alembic_version SET version_num = '0007';
UPDATE results SET is_current = false, standing = CASE
    WHEN standing = 0 THEN 0 WHEN status = 'wrong' THEN 4 WHEN status <> 'ok' THEN 1
    WHEN nature = 'imported' OR strpos(CAST(summary AS text), '"clock":"tsc"') > 0 THEN 2
    WHEN strpos(CAST(summary AS text), '"grade":"contended"') > 0 THEN 3 ELSE 4 END;
UPDATE results SET is_current = true WHERE id IN (
    SELECT DISTINCT ON (series_id) id FROM results WHERE standing > 0
    ORDER BY series_id, standing DESC, measured_at DESC, id DESC
);
"""
