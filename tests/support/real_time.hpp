#pragma once

// What an audio host can observe of a call, on Linux.

#include <array>
#include <cfenv>
#include <csignal>
#include <cstddef>

#include <catch2/catch_test_macros.hpp>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ingot/core/mapped_file.hpp>

namespace ingot::test {

/// Makes the next read of each page fault.
inline void evict(const MappedFile& file) {
  madvise(const_cast<std::byte*>(file.bytes().data()), file.bytes().size(), MADV_DONTNEED);
}

/// Those of this thread, from the disk or not.
long page_faults_in(const auto& body) {
  std::array<rusage, 2> usage{};
  getrusage(RUSAGE_THREAD, &usage.front());
  body();
  getrusage(RUSAGE_THREAD, &usage.back());
  return usage[1].ru_minflt + usage[1].ru_majflt - usage[0].ru_minflt - usage[0].ru_majflt;
}

/// Runs `body` in a child process that may make no system call but the one that ends it.
bool runs_without_system_calls(const auto& body) {
  constexpr int unsupported = 77;
  const pid_t child = fork();
  if (child == 0) {
    std::array<sock_filter, 4> rules{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_exit_group, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP)}};
    const sock_fprog filter{rules.size(), rules.data()};
    static_cast<void>(std::signal(SIGSYS, [](int /*signal*/) { _exit(1); }));
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
      _exit(unsupported);
    }
    body();
    syscall(SYS_exit_group, 0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status) && WEXITSTATUS(status) == unsupported) SKIP("this system has no seccomp filters");
  return child > 0 && status == 0;
}

/// How a host has set its thread's floating-point unit.
struct FloatingPointHabits {
  int rounding = FE_TONEAREST;
  int raised = 0;
  int trapped = 0;  ///< These stop the program, on a CPU that can trap.

  /// Runs `body` so, and returns whether it left every mode and flag as it was.
  bool survive(const auto& body) const {
    std::fenv_t own{};
    std::feholdexcept(&own);
    std::fesetround(rounding);
    std::feraiseexcept(raised);
    feenableexcept(trapped);
    const auto before = state();
    body();
    const auto after = state();
    std::fesetenv(&own);
    return before == after;
  }

 private:
  static std::array<int, 4> state() {
#ifdef __x86_64__
    // The standard functions overlook the handling of denormals, and some read only the x87 unit.
    const auto control = static_cast<int>(__builtin_ia32_stmxcsr());
#else
    const int control = 0;
#endif
    return {std::fegetround(), std::fetestexcept(FE_ALL_EXCEPT), fegetexcept(), control};
  }
};

}  // namespace ingot::test
