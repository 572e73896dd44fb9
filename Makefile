PYTHON ?= python3
BIN := .venv/bin
NODE_TEST := node --test --test-concurrency=2 --test-timeout=300000
PYTEST := $(BIN)/pytest -n 2 --dist worksteal
# The quick tests are all but those that need the built site, its recordings or a model.
SLOW_TESTS := %/test_built_site.py %/test_release.py %/test_large_data.py %/test_encoders.py
QUICK_TESTS := $(filter-out $(SLOW_TESTS),$(wildcard tests/engine/test_*.py tests/site/test_*.py))
QUICK_MODEL_TESTS := $(filter-out %/recordings.test.js %/links.test.js,$(wildcard tests/model/*.test.js))

.PHONY: run dev site engine wheel test test-quick test-downloads check format bench hosts datasets graphs gif

run: .venv/build.installed ## Build the site, serve it, and print its address
	$(BIN)/python build_site.py --serve

dev: .venv/dev.installed ## Serve the site, and show each edit in the open pages; PORT=9000 picks a port
	PYTHONPATH=py $(BIN)/python -m sitebuild.dev $(if $(PORT),--port $(PORT))

engine: .venv/build.installed ## Build only what the checks and the quick tests need
	$(BIN)/python build_site.py --engine-only

site: .venv/build.installed ## Build the site into dist/; SITE_URL=https://… is its address, and ZIP=site.zip also packs it
	$(BIN)/python build_site.py $(if $(SITE_URL),--url "$(SITE_URL)") $(if $(ZIP),--zip $(ZIP))

wheel: .venv/dev.installed ## Build the wheel, which carries the site, into release/
	$(BIN)/python -m build --wheel --outdir release

test-quick: engine .venv/dev.installed ## The tests that need no browser, built site or model
	$(NODE_TEST) --import ./tests/model/without-site.js $(QUICK_MODEL_TESTS)
	$(PYTEST) $(QUICK_TESTS)

test: site .venv/dev.installed
	$(BIN)/python tests/harness.py
	$(NODE_TEST) tests/model/*.test.js
	$(PYTEST) -m "not large_download"

test-downloads: site .venv/dev.installed ## The tests that need the 480 MB model, or install into new environments
	$(BIN)/python tests/harness.py
	$(PYTEST) -m large_download

check: engine .venv/dev.installed
	$(BIN)/python scripts/check_fixtures.py
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	node scripts/check_browsers.js
	npx biome ci --error-on-warnings
	npx tsc

format: engine .venv/dev.installed
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	npx biome check --write

bench: site .venv/dev.installed .venv/bench.installed tests/bench/node_modules ## ONLY="digits boot" picks some
	$(BIN)/python tests/harness.py
	PYTHONPATH=py:tests $(BIN)/python -m bench $(ONLY)

hosts: site .venv/dev.installed .venv/hosts.installed ## Build the embedding recipes with real tools; needs quarto and jekyll
	$(BIN)/python tests/harness.py
	$(BIN)/pytest tests/hosts

datasets: .venv/datasets.installed ## Remake the real data sets from their packages
	PYTHONPATH=py $(BIN)/python scripts/make_datasets.py

graphs: .venv/datasets.installed ## Remake the ONNX graphs of the models that come as weights alone
	PYTHONPATH=py $(BIN)/python scripts/make_graphs.py

gif: site .venv/dev.installed ## Remake docs/run.gif, the README's film
	$(BIN)/python tests/harness.py
	PYTHONPATH=py $(BIN)/python tests/readme_gif.py

# The peers' own front ends, which they name as peer dependencies, aren't needed.
tests/bench/node_modules: tests/bench/package-lock.json
	npm ci --prefix tests/bench --legacy-peer-deps --ignore-scripts --no-audit --no-fund
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: requirements/%.txt requirements/build.txt requirements/models.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r $<
	touch $@
