@echo off
rem Runs lrc from this clone on Windows. The first run sets up .venv, with none of the extras in pyproject.toml.
setlocal
set "root=%~dp0.."
set "python=%root%\.venv\Scripts\python.exe"
set "stamp=%root%\.venv\installed-for-run"

"%python%" -c "import filecmp, sys; sys.exit(not filecmp.cmp(*sys.argv[1:]))" "%root%\pyproject.toml" "%stamp%" >nul 2>&1
if %errorlevel%==0 goto run

echo Setting up. This happens once. >&2
set "system=py -3"
call %system% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if not %errorlevel%==0 set "system=python"
call %system% -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1
if not %errorlevel%==0 goto no_python
call %system% -m venv --clear "%root%\.venv" >&2
if not %errorlevel%==0 goto failed
"%python%" "%root%\scripts\set_up.py" -- "%python%" -m pip <nul >&2
if not %errorlevel%==0 goto failed
copy /y "%root%\pyproject.toml" "%stamp%" >nul

:run
set "LRC_PROGRAM=%~0"
"%python%" -P -m leftrightcenter %*
exit /b %errorlevel%

:no_python
echo This needs Python 3.11 or later; install it and run the command again. >&2
if "%~1"=="" pause
exit /b 1

:failed
echo The set-up failed, as told above; check the network and run the command again. >&2
if "%~1"=="" pause
exit /b 1
