# Written for GNU Make 3.81, which is what macOS has.

export CGO_ENABLED := 0
# Every program is linked without debug information, so compiling it is waste. The images are built with the same flags,
# and so share what is compiled.
BUILD_FLAGS := -trimpath -gcflags=all=-dwarf=false
export GOFLAGS := $(strip $(filter-out $(BUILD_FLAGS),$(shell go env GOFLAGS 2>/dev/null)) $(BUILD_FLAGS))

# Each of these reaches the recipes unexpanded and through the environment, so
# that a value such as FOCUS='drain$|fail' is never code to make or to the shell.
VARIABLES := ARGO_VERSION ARGO_NAMESPACE HEALTH_LUA ARGOCD_CM PROFILE FOCUS SCENARIOS IMAGES REGISTRY_MIRROR NODE_MEMORY KEEP OUT \
	WORKLOAD MANIFESTS LOAD_IMAGE CHART CHART_VERSION VALUES SECRET STRICT ALLOW_UNREACHED VERSIONS NEWEST VENDOR_CHART VERSION PLATFORMS ENGINES ONLY FUZZ_TIME
$(foreach name,$(VARIABLES),$(eval override $(name) := $$(value $(name))))
export $(VARIABLES)

# $(call flag,focus,FOCUS) is --focus="$FOCUS", or nothing if FOCUS is empty.
flag = $${$(2):+"--$(1)=$$$(2)"}

# The extended scenarios need the stand-in, so another build defaults to the core profile.
ifneq ($(CHART)$(MANIFESTS)$(VENDOR_CHART),)
override PROFILE := $(or $(PROFILE),core)
endif
override OUT := $(or $(OUT),out)

RUN_FLAGS = $(call flag,argo-namespace,ARGO_NAMESPACE) $(call flag,health-lua,HEALTH_LUA) $(call flag,argocd-cm,ARGOCD_CM) \
	$(call flag,profile,PROFILE) $(call flag,focus,FOCUS) $(call flag,scenarios,SCENARIOS) \
	$(call flag,images,IMAGES) $(call flag,registry-mirror,REGISTRY_MIRROR) $(call flag,keep,KEEP) $(call flag,strict,STRICT) \
	$(call flag,node-memory,NODE_MEMORY) $(call flag,workload,WORKLOAD) $(call flag,manifests,MANIFESTS) $(call flag,load-image,LOAD_IMAGE) \
	$(call flag,chart,CHART) $(call flag,chart-version,CHART_VERSION) $(call flag,values,VALUES) $(call flag,secret,SECRET)
RUN = bin/argohealth run $(call flag,argo-version,ARGO_VERSION) --out="$$OUT" $(RUN_FLAGS)
WHICH_VERSIONS = $(call flag,versions,VERSIONS) $(call flag,newest,NEWEST)
REPORTS = "$$OUT"/matrix/*/report.json
KUBERAY = e2e/test/workloads/kuberay
LIVE_TEST = go test -tags e2e -count=1 -v

.DEFAULT_GOAL := help
.PHONY: help build e2e test lint generate picture record bench fuzz checks kuberay workloads faults soak scale upgrade rehearse versions matrix summary gate dist smoke release clean

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z0-9]+:.*## / { printf "  %-9s %s\n", $$1, $$2 }' Makefile
	@printf '\nVariables (docs/ci.md):\n'
	@echo $(VARIABLES) | fold -s -w 96 | sed 's/^/  /'

build: ## Build bin/argohealth
	@.ci/build bin/argohealth

e2e: build ## Run the live suite on kind and Argo CD, set-up included
	@exec $(RUN)

# `make lint` vets, and doing so here too would analyse every library twice more.
test: ## Run every test that needs no cluster
	go test -vet=off ./...
	CGO_ENABLED=1 go test -vet=off -race ./e2e/internal/live/...

lint: ## Run go vet, golangci-lint and actionlint
	go vet -tags e2e ./...
	.ci/linter golangci-lint run --build-tags e2e ./...
	.ci/linter actionlint .github/workflows/*.yaml

generate: ## Rewrite the generated files
	go generate ./...

picture: build ## Retake the README's picture of a report
	@.ci/picture

record: build ## Refresh the recordings that the offline suite replays
	@exec $(RUN) --record scenarios/recorded

bench: ## Time the suite against its baselines
	go run -tags e2e ./e2e/cmd/bench $(call flag,only,ONLY)

fuzz: ## Fuzz each parser for two minutes
	@.ci/fuzz

checks: ## Put every set of other teams' right and wrong checks through the offline suite
	go test -count=1 -timeout 30m ./e2e/test/checks -sets '*'

kuberay: build ## Build KubeRay's operator, and run the core profile on its workers
	@$(KUBERAY)/build.sh
	@exec $(RUN) --profile core --workload $(KUBERAY)/workload.yaml --load-image $(KUBERAY)/build/operator.tar

workloads: ## Repeat the core profile on uncooperative workers and on KubeRay, and try builds that cannot start
	$(KUBERAY)/build.sh
	$(LIVE_TEST) -timeout 60m ./e2e/test/workloads

faults: ## Break the cluster in the middle of a run, and check each verdict
	$(LIVE_TEST) -timeout 60m ./e2e/test/faults

soak: ## Repeat the live suite to find flakes
	$(LIVE_TEST) -timeout 3h ./e2e/test/soak

scale: ## Measure Argo's lag over a large pool of workers
	$(LIVE_TEST) -timeout 30m ./e2e/test/scale

upgrade: ## Hold `argohealth diff` to the live servers of two Argo CD versions
	$(LIVE_TEST) -timeout 3h ./e2e/test/upgrade $(call flag,versions,VERSIONS) $(call flag,images,IMAGES)

rehearse: build ## Run the archive in an emulated guest with cgroup v2, on Docker and both Podmans
	@PLATFORMS=linux/amd64 .ci/dist >/dev/null
	@go build -o bin/rehearse ./e2e/test/rehearse
	@exec bin/rehearse --archive dist/*_linux_amd64.tar.gz --out="$$OUT/rehearsal" $(call flag,engines,ENGINES) \
		$(call flag,argo-version,ARGO_VERSION) $(call flag,focus,FOCUS)

versions: build ## Print the matrix's Argo CD versions as JSON
	@bin/argohealth matrix list -o json $(WHICH_VERSIONS)

matrix: build ## Run the live suite on each Argo CD version, and compare them
	@exec bin/argohealth matrix $(WHICH_VERSIONS) --out="$$OUT/matrix" -- $(RUN_FLAGS)

summary: build ## Compare the reports in OUT/matrix/, and write the comparison there
	@bin/argohealth report --out="$$OUT/matrix" -- $(REPORTS)

gate: build ## Decide from the reports in OUT/matrix/ whether the check may be released
	@bin/argohealth gate $(call flag,require,VERSIONS) $(call flag,health-lua,HEALTH_LUA) $(call flag,profile,PROFILE) \
		$(call flag,images,IMAGES) $(call flag,vendor-chart,VENDOR_CHART) $${VENDOR_CHART:+$(call flag,chart-version,CHART_VERSION)} \
		$(call flag,argocd-cm,ARGOCD_CM) $(call flag,scenarios,SCENARIOS) \
		$(call flag,workload,WORKLOAD) $(call flag,strict,STRICT) $(call flag,allow-unreached,ALLOW_UNREACHED) -- $(REPORTS)

dist: build ## Write the release's files to dist/
	@.ci/dist

smoke: ## Run the core profile from this machine's archive in dist/, outside the checkout
	@.ci/smoke

# The gate's terms are fixed here, so that no variable can make it judge something other than what dist ships.
release: build ## Gate the shipped check on OUT/matrix/, and only then run dist and smoke
	@bin/argohealth gate $(call flag,require,VERSIONS) --health-lua lua/pod-health.lua --images published -- $(REPORTS)
	@.ci/dist
	@.ci/smoke

clean: build ## Remove the suite's clusters, and bin/, dist/ and out/
	bin/argohealth clean
	rm -rf bin dist out
