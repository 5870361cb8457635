# From the project's root: docker build -f deploy/Dockerfile -t oddsbot .
FROM python:3.11.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY bot bot
COPY core core
COPY grammar grammar
RUN python -m venv /opt/oddsbot \
    && /opt/oddsbot/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11.11-slim-bookworm
RUN apt-get update \
    && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --home-dir /data --no-create-home oddsbot \
    && install -d -o oddsbot -g oddsbot /data
COPY --from=build /opt/oddsbot /opt/oddsbot
ENV PATH=/opt/oddsbot/bin:$PATH \
    MPLCONFIGDIR=/tmp/matplotlib \
    ODDSBOT_DATABASE_URL=sqlite:////data/oddsbot.db \
    ODDSBOT_MONITOR_PORT=9090
USER 10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=30s --timeout=15s --start-period=30s CMD ["oddsbot", "health"]
ENTRYPOINT ["oddsbot"]
CMD ["serve"]
