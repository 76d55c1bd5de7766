/* Lolo.exe: starts the game with the Python beside it, with no console, and shows why if it fails. */
#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>

#define LONGEST 32768 /* Windows' limit on a path or a command */
#define SHOWN 1500    /* bytes, from the end of what the game wrote */

static WCHAR python[LONGEST], command[LONGEST], message[SHOWN + 1];
static char written[SHOWN];

static int fail(const WCHAR *why) {
    MessageBoxW(NULL, why, L"Lolo has stopped", MB_ICONERROR);
    return 1;
}

/* A file that vanishes when closed. A pipe could be held open by a program that the game has started. */
static HANDLE open_errors(void) {
    WCHAR folder[MAX_PATH + 1], name[MAX_PATH];
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    GetTempPathW(MAX_PATH + 1, folder);
    GetTempFileNameW(folder, L"lolo", 0, name);
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, &inherited, CREATE_ALWAYS,
                       FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

/* The last paragraph that the game wrote. After a crash, a traceback comes before it. */
static const WCHAR *last_words(HANDLE errors, DWORD status) {
    DWORD size = GetFileSize(errors, NULL), count = 0;
    SetFilePointer(errors, size > SHOWN ? size - SHOWN : 0, NULL, FILE_BEGIN);
    ReadFile(errors, written, SHOWN, &count, NULL);
    if (!count || status > 255) { /* not Python's own doing, but a fault in a driver or the like */
        _snwprintf(message, SHOWN, L"Lolo ended unexpectedly, with the code 0x%lX.", status);
        return message;
    }
    MultiByteToWideChar(CP_ACP, 0, written, count, message, SHOWN);
    const WCHAR *paragraph = message, *gap;
    while ((gap = wcsstr(paragraph, L"\r\n\r\n")) && gap[4])
        paragraph = gap + 4;
    return paragraph;
}

int WINAPI WinMain(HINSTANCE instance, HINSTANCE previous, LPSTR arguments, int show) {
    GetModuleFileNameW(NULL, python, LONGEST - 32);
    wcscpy(wcsrchr(python, L'\\'), L"\\python\\pythonw.exe");
    /* A room or a pack that is dropped on Lolo.exe comes as an argument. */
    _snwprintf(command, LONGEST - 1, L"\"%ls\" -m lolo play %ls", python, PathGetArgsW(GetCommandLineW()));

    STARTUPINFOW startup = {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES, .hStdError = open_errors()};
    PROCESS_INFORMATION game;
    if (!CreateProcessW(python, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &game))
        return fail(L"Lolo needs the folder 'python' beside Lolo.exe.\n"
                    L"Right-click the zip, choose Extract All, and start Lolo from there.");

    DWORD status;
    WaitForSingleObject(game.hProcess, INFINITE);
    GetExitCodeProcess(game.hProcess, &status);
    if (!status || GetSystemMetrics(SM_SHUTTINGDOWN)) /* a message would hold up a log-out */
        return status;
    return fail(last_words(startup.hStdError, status));
}
