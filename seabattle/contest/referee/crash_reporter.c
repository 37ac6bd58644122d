/* The referee loads this library into a compiled bot. When the bot crashes, it prints the
   addresses of the calls that led there, and then lets the crash take its course. */
#define _GNU_SOURCE
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <unwind.h>

enum { MOST_CALLS = 30 };

static uintptr_t program_start, program_end;
static char line[32 + 20 * MOST_CALLS];
static int length, calls;

/* The first object that the loader lists is the program itself. */
static int find_program(struct dl_phdr_info *object, size_t size, void *unused) {
    program_start = object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; i++)
        if (object->dlpi_phdr[i].p_type == PT_LOAD)
            program_end = program_start + object->dlpi_phdr[i].p_vaddr + object->dlpi_phdr[i].p_memsz;
    return 1;
}

static _Unwind_Reason_Code add_call(struct _Unwind_Context *call, void *unused) {
    int is_exact; /* Otherwise the address is that of the instruction after the call. */
    uintptr_t address = _Unwind_GetIPInfo(call, &is_exact);
    address -= !is_exact;
    if (address >= program_start && address < program_end)
        length += sprintf(line + length, " %lX", (unsigned long)(address - program_start));
    return ++calls < MOST_CALLS ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void report(int number) {
    length = sprintf(line, "\nsb: crash at address");
    _Unwind_Backtrace(add_call, NULL);
    line[length++] = '\n';
    write(STDERR_FILENO, line, length);
    raise(number);
}

__attribute__((constructor)) static void install(void) {
    static char spare[1 << 16]; /* The crash may be that the usual stack is full. */
    stack_t stack = {.ss_sp = spare, .ss_size = sizeof spare};
    struct sigaction action = {.sa_handler = report, .sa_flags = SA_ONSTACK | SA_RESETHAND};
    int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    unsetenv("LD_PRELOAD");
    dl_iterate_phdr(find_program, NULL);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++)
        sigaction(crashes[i], &action, NULL);
}
