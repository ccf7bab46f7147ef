"""From settings to what the engine needs for one file."""

import os
from collections.abc import Callable
from functools import cache

from portlint.builds.compiler_flags import CompilerFlags, is_sdk_folder
from portlint.builds.database import CompileCommands, found_database
from portlint.engine.catalogue import rule_names
from portlint.errors import PortlintError
from portlint.settings.model import PerPath, Settings, macros_after
from portlint.sources.kinds import is_python
from portlint.sources.paths import is_below
from portlint.sources.project import Project
from portlint.targets import Target, default_targets, resolve_rocm, resolve_targets, rocm_caveat
from portlint.targets.build import Build, Fitting, VendorFlags


@cache
def targets_named(names: tuple[str, ...]) -> tuple[Target, ...]:
    return resolve_targets(names) if names else default_targets()


def rules_of(settings: Settings, sections: tuple[PerPath, ...] = ()) -> tuple[str, ...]:
    ignored = {*settings.ignore, *(rule for section in sections for rule in section.ignore)}
    return tuple(rule for rule in rule_names() if rule in (settings.select or (rule,)) and rule not in ignored)


class Builds:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._databases: dict[str, CompileCommands] = {}
        self._found: dict[str, CompileCommands | None] = {}  # by project
        self._alike: dict[object, tuple[Build, tuple[str, ...]]] = {}  # for files without flags of their own

    def database(self, settings: Settings) -> CompileCommands | None:
        path = settings.compile_commands
        if path and path not in self._databases:
            self._databases[path] = CompileCommands(path, self._warn)
        return self._databases[path] if path else None

    def for_file(self, path: str, settings: Settings, project: Project) -> tuple[Build, tuple[str, ...]]:
        """The build and the rules. Of the `per-path` tables that name targets, the last that matches wins."""
        sections = tuple(section for section in settings.per_path if section.paths.matches(path, project.root))
        if not is_python(path) and (settings.compile_commands or self._lying_in(project, settings)):
            return self._for_file(path, settings, sections, project)
        if (key := (settings, sections)) not in self._alike:
            self._alike[key] = self._for_file(path, settings, sections, project)
        return self._alike[key]

    def _for_file(
        self, path: str, settings: Settings, sections: tuple[PerPath, ...], project: Project
    ) -> tuple[Build, tuple[str, ...]]:
        targets = next((section.target for section in reversed(sections) if section.target), settings.target)
        database = None if is_python(path) else self.database(settings)
        flags = database.flags_for(path, project) if database else CompilerFlags()
        macros = macros_after(flags.macro_settings, {"define": settings.define, "undefine": settings.undefine})
        folders = dict.fromkeys((*settings.include, *flags.include_dirs))
        for missing in (folder for folder in settings.include if not os.path.isdir(folder)):
            self._warn(f"{missing}: no such folder to look for headers in")
        if caveat := rocm_caveat(settings.rocm):
            self._warn(caveat)
        fitting = Fitting()
        if not settings.ignore_build:
            is_fixed = settings.is_target_a_flag or any(section.target for section in sections)
            fitting = Fitting(True, "fixed" if is_fixed else "chosen" if targets else "default")
            if not is_python(path) and (unasked := self._lying_in(project, settings)):
                flags, fitting = self._unasked(unasked, path, project, fitting)
        sdk_folders = [folder for folder in folders if is_sdk_folder(folder)]
        build = Build(
            targets=targets_named(targets),
            rocm=resolve_rocm(settings.rocm),
            defines=macros["define"],
            undefines=macros["undefine"],
            include_dirs=tuple(folder for folder in folders if folder not in sdk_folders),
            system_include_dirs=tuple(dict.fromkeys((*sdk_folders, *flags.system_include_dirs))),
            forced_includes=tuple(filter(os.path.isfile, flags.forced_includes)),
            amd_switches=settings.amd_switches,
            nvidia_switches=settings.nvidia_switches,
            deep=settings.deep,
            fitting=fitting,
        )
        return build, rules_of(settings, sections)

    def _lying_in(self, project: Project, settings: Settings) -> CompileCommands | None:
        """A database that is used without being asked for."""
        if settings.ignore_build or settings.compile_commands:
            return None
        if project.root not in self._found:
            self._found[project.root] = found_database(project.root, self._warn)
        return self._found[project.root]

    def _unasked(
        self, database: CompileCommands, path: str, project: Project, fitting: Fitting
    ) -> tuple[CompilerFlags, Fitting]:
        """The flags of such a database are one vendor's, and never stop a scan."""
        try:
            flags = database.flags_for(path, project)
        except PortlintError as error:
            self._warn(str(error))
            return CompilerFlags(), fitting
        macros = flags.macro_settings
        folders = tuple(folder for folder in flags.include_dirs if is_below(folder, project.root))
        given = VendorFlags(tuple(macros["define"]), tuple(macros["undefine"]), folders)
        vendor, is_compiled = database.vendor, database.compiles(path, project)
        return flags, fitting._replace(database=given, database_vendor=vendor, is_in_database=is_compiled)
