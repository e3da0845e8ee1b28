# Scores the labs on each push. The pipeline's Tests tab shows what failed.
check:
  image: debian:13
  timeout: 30 minutes
  interruptible: true
  script:
    - bash autograder/ci/check-push.sh
  # GitLab shows this number beside the job. Here it is the score, in percent.
  coverage: '/Score: .* \((\d+)%\)/'
  artifacts:
    when: always
    reports:
      junit: build/junit/*.xml
