# tests/image/hosting.py runs these commands without a container, so keep them plain.
FROM python:3.11-slim-bookworm

# Reports take other scripts than Latin and Chinese from the system's fonts.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-core \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 lab \
    && install -d -o lab -g lab /opt/lab /data
USER lab

ENV PATH=/opt/lab/venv/bin:$PATH \
    PLAYTEST_LAB_CACHE=/opt/lab/compiled \
    PLAYTEST_LAB_DATA=/data \
    PLAYTEST_LAB_HOST=0.0.0.0 \
    PLAYTEST_LAB_PORT=8501 \
    PYTHONUNBUFFERED=1

WORKDIR /opt/lab/source
# The libraries first, so that an upgrade of the app alone is quick.
COPY --chown=lab requirements.txt .
RUN python -m venv /opt/lab/venv && pip install --no-cache-dir uv \
    && grep -v '^-e' requirements.txt | uv pip install --no-cache --compile-bytecode --python /opt/lab/venv -r -
COPY --chown=lab . .
RUN uv pip install --no-cache --compile-bytecode --python /opt/lab/venv ".[postgres]"

WORKDIR /data
RUN playtest-lab compile

VOLUME /data
EXPOSE 8501
HEALTHCHECK --start-period=60s CMD python -c "import os, urllib.request as web; web.urlopen('http://127.0.0.1:%s/_stcore/health' % os.environ['PLAYTEST_LAB_PORT'], timeout=10)"
CMD ["playtest-lab", "serve", "--no-browser"]
