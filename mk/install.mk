# make install    honours PREFIX and DESTDIR
# make deb        builds build/heartloop_VERSION_ARCHITECTURE.deb

.PHONY: install deb

ROOT = $(DESTDIR)$(PREFIX)
DOCS = $(ROOT)/share/doc/heartloop
ICONS = $(ROOT)/share/icons/hicolor/256x256/apps

install: all
	install -Ds -t "$(ROOT)/bin" $(BUILD)/heartloop
	install -Dm644 -t "$(ROOT)/lib" $(BUILD)/libheartloop.a
	install -Dm644 -t "$(ROOT)/share/applications" data/heartloop.desktop
	install -Dm644 -t "$(ROOT)/share/xscreensaver/config" data/heartloop.xml
	umask 022 && mkdir -p "$(ROOT)/include" "$(ROOT)/lib/pkgconfig" "$(ROOT)/share/man/man1" \
	    "$(ROOT)/share/bash-completion/completions" "$(DOCS)" "$(ICONS)" && \
	  cp -r --no-preserve=mode include/heartloop "$(ROOT)/include" && \
	  cp -r --no-preserve=mode README.md CHANGELOG.md docs examples "$(DOCS)" && \
	  cat LICENSE fonts/OFL.txt > "$(DOCS)/copyright" && \
	  sed 's|@PREFIX@|$(PREFIX)|; s|@VERSION@|$(VERSION)|; s|@MODULES@|$(MODULES)|' data/heartloop.pc.in \
	    > "$(ROOT)/lib/pkgconfig/heartloop.pc" && \
	  $(BUILD)/heartloop --man | gzip -9n > "$(ROOT)/share/man/man1/heartloop.1.gz" && \
	  $(BUILD)/heartloop --completion > "$(ROOT)/share/bash-completion/completions/heartloop" && \
	  $(BUILD)/heartloop -q --text '' --background transparent --size 256x256 --at 0.12 -o "$(ICONS)/heartloop.png"

STAGE = $(BUILD)/deb/debian/heartloop

deb:
	@scripts/install-packages build deb
	rm -rf $(BUILD)/deb
	@$(MAKE) install PREFIX=/usr DESTDIR=$(STAGE)
	install -d $(STAGE)/DEBIAN
	echo 'Source: heartloop' > $(BUILD)/deb/debian/control
	depends=$$(cd $(BUILD)/deb && dpkg-shlibdeps -O debian/heartloop/usr/bin/heartloop) && \
	  sed -e 's/@VERSION@/$(VERSION)/' -e "s/@ARCHITECTURE@/$$(dpkg --print-architecture)/" \
	      -e "s/@SIZE@/$$(du -sk $(STAGE) | cut -f 1)/" -e "s/@DEPENDS@/$${depends#*=}/" \
	      -e "s/@BUILD_PACKAGES@/$$(sed -n 's/^build *//p' packages.txt | xargs | sed 's/ /, /g')/" \
	      data/control.in > $(STAGE)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(STAGE) $(BUILD)
