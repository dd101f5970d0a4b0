#include "app/signals.h"

#include <csignal>
#include <thread>

namespace heartloop {

std::stop_token stopOnSignals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);

  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  // Under nohup, a hang-up is meant to pass unnoticed.
  struct sigaction onHangUp {};
  sigaction(SIGHUP, nullptr, &onHangUp);
  if (onHangUp.sa_handler != SIG_IGN) sigaddset(&endings, SIGHUP);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  const std::stop_source source;
  std::thread([endings, source] {
    int signal = 0;
    sigwait(&endings, &signal);
    source.request_stop();

    // Should the work fail to notice, the next signal ends the program outright.
    std::this_thread::sleep_for(std::chrono::seconds(3));
    pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);
    while (true) pause();
  }).detach();
  return source.get_token();
}

}  // namespace heartloop
