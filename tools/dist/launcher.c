/* Lolo.exe: starts the game with the Python beside it, with no console, and shows why if it fails. */
#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>

#define LONGEST 32768 /* Windows' limit on a path or a command */
#define SHOWN 1500    /* bytes, from the end of what the game wrote */

static WCHAR python[LONGEST], command[LONGEST], message[2 * SHOWN + 1];
static char written[2 * SHOWN];

static int fail(const WCHAR *why) {
    MessageBoxW(NULL, why, L"Lolo has stopped", MB_ICONERROR);
    return 1;
}

/* Reads until the game closes the pipe, and keeps the end in `message`. */
static void read_errors(HANDLE pipe) {
    DWORD kept = 0, count;
    while (ReadFile(pipe, written + kept, SHOWN, &count, NULL)) {
        kept += count;
        if (kept > SHOWN) {
            memmove(written, written + kept - SHOWN, SHOWN);
            kept = SHOWN;
        }
    }
    MultiByteToWideChar(CP_ACP, 0, written, kept, message, 2 * SHOWN);
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR arguments, int show) {
    GetModuleFileNameW(NULL, python, LONGEST - 32);
    wcscpy(wcsrchr(python, L'\\'), L"\\python\\pythonw.exe");
    /* A room or a pack that is dropped on Lolo.exe comes as an argument. */
    _snwprintf(command, LONGEST - 1, L"\"%ls\" -m lolo play %ls", python, PathGetArgsW(GetCommandLineW()));

    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION game;
    HANDLE errors;
    CreatePipe(&errors, &startup.hStdError, &inherited, 0);
    SetHandleInformation(errors, HANDLE_FLAG_INHERIT, 0);
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &game))
        return fail(L"Lolo needs the folder 'python' beside Lolo.exe.\n"
                    L"Right-click the zip, choose Extract All, and start Lolo from there.");
    CloseHandle(startup.hStdError);

    DWORD status;
    read_errors(errors);
    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    return status ? fail(*message ? message : L"Lolo ended unexpectedly.") : 0;
}
