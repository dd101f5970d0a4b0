#include "formats/ffmpeg.h"

#include <fmt/core.h>
#include <heartloop/core/error.h>
#include <heartloop/core/parse.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

namespace heartloop {
namespace {

/// Starts a program with those descriptors as its 0, 1 and 2. Returns 0, or the cause of its failure.
int spawn(std::vector<std::string>& command, const std::array<int, 3>& streams, pid_t& child) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);

  // In a group of its own it does not hear Ctrl-C, which would have it finish a short file and report a failure.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int failure = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return failure;
}

}  // namespace

Ffmpeg::Ffmpeg(std::vector<std::string> arguments, const OutputFile& file, std::stop_token stop)
    : fileName_(file.name()), stop_(std::move(stop)), messages_(memfd_create("ffmpeg", MFD_CLOEXEC)) {
  // Without -xerror, a disk that fills during the last write is no failure. The output is opened by name, since some
  // formats seek in it.
  arguments.insert(arguments.begin(), {"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"});
  arguments.emplace_back("file:/proc/self/fd/1");

  // Unlike a plain pipe, a socket can be written with no SIGPIPE.
  std::array ends{-1, -1};
  const bool ready = messages_ && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
  input_ = Descriptor(ends[0]);
  const Descriptor farEnd(ends[1]);
  const int failure =
      ready ? spawn(arguments, {farEnd.number(), file.descriptor().number(), messages_.number()}, child_) : errno;
  if (failure != 0) {
    throw Error(
        fmt::format("cannot write {}: that format needs the ffmpeg program, which {}", fileName_,
                    failure == ENOENT ? "is not installed" : fmt::format("did not start: {}", std::strerror(failure))));
  }
  killOnStop_.emplace(stop_, [child = child_] { kill(child, SIGKILL); });
}

Ffmpeg::~Ffmpeg() {
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  wait();
}

void Ffmpeg::send(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(input_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent > 0) bytes.remove_prefix(sent);
    if (sent < 0 && errno != EINTR) {
      wait();
      fail();
    }
  }
}

void Ffmpeg::finish() {
  if (!wait()) fail();
}

bool Ffmpeg::wait() {
  input_.close();
  // The child keeps its id until it is reaped, so a stop that comes meanwhile cannot kill a stranger.
  siginfo_t end{};
  while (waitid(P_PID, child_, &end, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
  }
  killOnStop_.reset();
  waitpid(std::exchange(child_, 0), nullptr, 0);
  return end.si_code == CLD_EXITED && end.si_status == 0;
}

void Ffmpeg::fail() const {
  throwIfStopped(stop_);
  std::string said(1000, '\0');
  said.resize(std::max<ssize_t>(pread(messages_.number(), said.data(), said.size(), 0), 0));
  throw Error(fmt::format("cannot write {}: ffmpeg failed{}{}", fileName_, said.empty() ? "" : ": ", trimmed(said)));
}

}  // namespace heartloop
