# make lint       clang-format and clang-tidy on all the code
# make asan       the tests under AddressSanitizer and UndefinedBehaviorSanitizer
# make tsan       the tests under ThreadSanitizer
# make fuzz       each parser under libFuzzer, for FUZZ_SECONDS

.PHONY: lint tidy asan tsan fuzz

FUZZ_SECONDS ?= 60
FUZZERS := $(basename $(notdir $(wildcard fuzz/*.cpp)))
PROGRAM_SOURCES := $(BENCH_SOURCES) $(wildcard fuzz/*.cpp examples/*.cpp)

# These builds compile each kernel once, for the baseline: it is the same source on every instruction set.
ONE_TARGET := -DHWY_COMPILE_ONLY_STATIC
CHECKED = $(MAKE) JOINED=1 CPPFLAGS='$(CPPFLAGS) $(ONE_TARGET)'

# Most of a compiler's time goes on headers, so JOINED=1 compiles each folder as one unit.
$(BUILD)/joined/%.cpp: %
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(filter-out $(ALONE),$(sort $(wildcard $*/*.cpp))) > $@

lint:
	@scripts/install-packages build test bench lint
	@find src include tests bench fuzz examples -name '*.h' -o -name '*.cpp' | xargs clang-format --dry-run --Werror
	+@$(CHECKED) tidy

tidy: $(patsubst %,tidy/%,$(call units,$(LIBRARY_SOURCES) $(APP_SOURCES) $(TEST_SOURCES)) $(PROGRAM_SOURCES))
tidy/%: % $(BUILD)/generated/scenes.inc
	@echo "  tidy $<"
	@report=$$(clang-tidy --quiet --config-file=.clang-tidy $< -- $(FLAGS) 2>&1) || { echo "$$report"; exit 1; }

# With a sanitizer on, GCC sees uninitialised values inside <regex> that are not there.
SANITIZED := -O1 -g1 -Wno-maybe-uninitialized

asan:
	+@$(CHECKED) test BUILD=$(BUILD)/asan CXXFLAGS='$(SANITIZED) -fsanitize=address,undefined -fno-sanitize-recover=all'

# Xlib unlocks its display twice when the connection is lost.
tsan: export TSAN_OPTIONS = suppressions=$(CURDIR)/tests/tsan.supp
tsan:
	+@$(CHECKED) test BUILD=$(BUILD)/tsan CXXFLAGS='$(SANITIZED) -fsanitize=thread'

fuzz:
	@scripts/install-packages build fuzz
	+@$(CHECKED) $(FUZZERS:%=run-fuzzer/%) BUILD=$(BUILD)/fuzz CXX=clang++ \
	  CXXFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'

$(BUILD)/fuzzers/%: PEERS = -fsanitize=fuzzer
$(BUILD)/fuzzers/%: $(BUILD)/objects/fuzz/%.o $(BUILD)/libheartloop.a
	@mkdir -p $(@D)
	@$(LINK)

run-fuzzer/scene: SEEDS = scenes
run-fuzzer/%: $(BUILD)/fuzzers/%
	@mkdir -p $(BUILD)/corpus/$*
	$< -max_total_time=$(FUZZ_SECONDS) -timeout=60 -rss_limit_mb=4096 -verbosity=0 -print_funcs=0 -print_final_stats=1 -close_fd_mask=3 \
	  -entropic_scale_per_exec_time=1 -artifact_prefix=$(BUILD)/ $(BUILD)/corpus/$* $(SEEDS)
