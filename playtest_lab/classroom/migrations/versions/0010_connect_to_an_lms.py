"""Connect to an LMS."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "lms_platforms",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=False),
        sa.Column("client_id", sa.Text(), nullable=False),
        sa.Column("login_url", sa.Text(), nullable=False),
        sa.Column("token_url", sa.Text(), nullable=False),
        sa.Column("keys_url", sa.Text(), nullable=False),
        sa.Column("token_audience", sa.Text(), nullable=False),
        sa.Column("deployment_ids", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_platforms")),
        sa.UniqueConstraint("issuer", "client_id", name=op.f("uq_lms_platforms_issuer_client_id")),
    )
    op.create_table(
        "lms_courses",
        sa.Column("id", sa.String(length=32), nullable=False),
        sa.Column("platform_id", sa.String(length=32), nullable=False),
        sa.Column("context_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("roster_url", sa.Text(), nullable=False),
        sa.Column("columns_url", sa.Text(), nullable=False),
        sa.Column("grade_scopes", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["platform_id"], ["lms_platforms.id"], name=op.f("fk_lms_courses_platform_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_lms_courses")),
        sa.UniqueConstraint("platform_id", "context_id", name=op.f("uq_lms_courses_platform_id_context_id")),
    )
    op.create_table(
        "lms_classes",
        sa.Column("class_id", sa.String(length=32), nullable=False),
        sa.Column("course_id", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["class_id"], ["classes.id"], name=op.f("fk_lms_classes_class_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["course_id"], ["lms_courses.id"], name=op.f("fk_lms_classes_course_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("class_id", name=op.f("pk_lms_classes")),
    )
    with op.batch_alter_table("lms_classes", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_lms_classes_course_id"), ["course_id"], unique=False)

    op.create_table(
        "lms_columns",
        sa.Column("assignment_id", sa.String(length=32), nullable=False),
        sa.Column("resource_id", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"],
            ["assignments.id"],
            name=op.f("fk_lms_columns_assignment_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("assignment_id", name=op.f("pk_lms_columns")),
    )
    op.create_table(
        "lms_accounts",
        sa.Column("course_id", sa.String(length=32), nullable=False),
        sa.Column("subject", sa.String(length=255), nullable=False),
        sa.Column("person_id", sa.String(length=32), nullable=False),
        sa.ForeignKeyConstraint(
            ["course_id"], ["lms_courses.id"], name=op.f("fk_lms_accounts_course_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_lms_accounts_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("course_id", "subject", name=op.f("pk_lms_accounts")),
    )
    with op.batch_alter_table("lms_accounts", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_lms_accounts_person_id"), ["person_id"], unique=False)

    op.create_table(
        "lms_scores",
        sa.Column("assignment_id", sa.String(length=32), nullable=False),
        sa.Column("person_id", sa.String(length=32), nullable=False),
        sa.Column("points", sa.Double(), nullable=True),
        sa.Column("out_of", sa.Double(), nullable=True),
        sa.Column("digest", sa.String(length=64), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("tried_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["assignment_id"],
            ["assignments.id"],
            name=op.f("fk_lms_scores_assignment_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["person_id"], ["people.id"], name=op.f("fk_lms_scores_person_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("assignment_id", "person_id", name=op.f("pk_lms_scores")),
    )
    with op.batch_alter_table("lms_scores", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_lms_scores_person_id"), ["person_id"], unique=False)
