# An autograder for the labs that Gradescope's Ubuntu 22.04 cannot run. Gradescope has no Debian
# image, so this one takes from its image the scripts that fetch a submission and send the results.
FROM debian:13-slim
ENV LANG=C.UTF-8 LC_ALL=C.UTF-8

RUN apt-get update \
    && apt-get install -qy --no-install-recommends ca-certificates dumb-init python3-dateutil \
       python3-grequests python3-psutil python3-requests python3-tz python3-yaml unzip
COPY --from=gradescope/autograder-base:ubuntu-22.04 /autograder /autograder
# If those scripts need more, the build fails here, and not a student's submission.
RUN cd /autograder && grep -hE '^(import|from) ' ./*.py | python3 -

COPY . /autograder/source
RUN install /autograder/source/run_autograder /autograder/ && bash /autograder/source/setup.sh

ENTRYPOINT ["/usr/bin/dumb-init", "--"]
CMD ["/autograder/update_and_run_harness.sh"]
