"""The section that times `limn highlight`."""

from . import floor, inputs, programs, queries, report
from .processes import medians
from .setting import Setting


def batch(setting: Setting) -> None:
    _real_files(setting)
    _two_lines(setting)


def _real_files(setting: Setting) -> None:
    runs = setting.repeats(9, quick=1)
    report.heading(
        "Batch, both layers",
        f"Median of {runs}. limn, bat and Pygments: the whole process, to ANSI. Lumis: a warm call, to HTML. "
        "Floor: parsing, and visiting the captures of the compiled highlights query, with no injected language.",
    )
    both: list[report.Row] = []
    lexer: list[report.Row] = []
    floors: list[report.Row] = []
    notes: list[str] = []
    for source in inputs.MAIN + inputs.others(setting):
        ours = [programs.limn(setting, source), programs.limn(setting, source, "lexer")]
        theirs = [programs.bat(source), programs.pygments(source)]
        has_lumis = source.language not in programs.BROKEN_IN_LUMIS
        if has_lumis:
            theirs.append(programs.warm_lumis(source))
        else:
            notes.append(f"This version of Lumis fails on {source.language}: its own query does not compile.")
        bare = floor.Batch(setting, source, queries.highlights(setting, source.language, notes))
        _, limn, lexed, *peers = medians([bare.run, *ours, *theirs], runs)
        parse, query = bare.medians()
        compared = [cell for peer in peers for cell in (peer, limn / peer)]
        gap = [] if has_lumis else ["fails", ""]
        both.append([source.name, limn, *compared, *gap, parse + query, limn / (parse + query)])
        lexer.append([source.name, lexed, peers[0], lexed / peers[0]])
        floors.append([source.name, source.path.stat().st_size / 1000, parse, query])
    columns = ["File", "limn", "bat", "Ratio", "Pygments", "Ratio", "Lumis", "Ratio", "Floor", "Ratio"]
    report.table(columns, _with_mean(both))
    report.table(["File", "kB", "Floor, parse", "Floor, query"], floors, notes)
    report.heading("Batch, lexer alone", f"Median of {runs}, with `--layers lexer`.")
    report.table(["File", "limn", "bat", "Ratio"], _with_mean(lexer))


def _with_mean(rows: list[report.Row]) -> list[report.Row]:
    main = rows[: len(inputs.MAIN)]
    return [*main, report.mean(main), *rows[len(main) :]]


def _two_lines(setting: Setting) -> None:
    runs = setting.repeats(21, quick=1)
    report.heading("Batch, two lines", f"Median of {runs}: the whole process, with all layers, on the same file.")
    rows: list[report.Row] = []
    for language in programs.languages(setting):
        source = inputs.two_lines(setting, language)
        limn, bat = medians([programs.limn(setting, source), programs.bat(source)], runs)
        rows.append([language, limn, bat, limn / bat])
    report.table(["Language", "limn", "bat", "Ratio"], rows)
