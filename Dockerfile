# See "In Docker" in docs/hosting.md.
FROM python:3.11-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --uid 1000 turnpost \
    && install --directory --owner turnpost --mode 700 /data

USER turnpost
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=5m CMD ["turnpost", "health"]
ENTRYPOINT ["turnpost"]
CMD ["run"]
