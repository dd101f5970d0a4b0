#include <doctest/doctest.h>
#include <heartloop/play/play.h>

namespace heartloop::test {

TEST_CASE("timing draws successive frames of 60 a second, afresh in every lap") {
  std::vector<double> moments;
  const Animation animation{[&](Canvas&, double t) { moments.push_back(t); }, Seconds{0.05}, {64, 48}};
  CHECK(timeFrames(animation, 7).count() > 0);
  CHECK(moments == std::vector{0.0, 1.0 / 3, 2.0 / 3, 0.0, 1.0 / 3, 2.0 / 3, 0.0});

  std::stop_source stop;
  stop.request_stop();
  CHECK_THROWS_AS(std::ignore = timeFrames(animation, 7, stop.get_token()), Cancelled);
}

}  // namespace heartloop::test
