<?xml version="1.0"?>
<configuration>
  <!-- Count cores and GPUs as well as memory, and let a heartbeat take eight containers. -->
  <property>
    <name>yarn.scheduler.capacity.resource-calculator</name>
    <value>org.apache.hadoop.yarn.util.resource.DominantResourceCalculator</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.per-node-heartbeat.maximum-offswitch-assignments</name>
    <value>8</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.queues</name>
    <value>production,research,adhoc</value>
  </property>

  <!-- Production is guaranteed 60%, and may borrow all that is idle. -->
  <property>
    <name>yarn.scheduler.capacity.root.production.capacity</name>
    <value>60</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.production.queues</name>
    <value>etl,reports</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.production.etl.capacity</name>
    <value>70</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.production.etl.user-limit-factor</name>
    <value>3</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.production.reports.capacity</name>
    <value>30</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.production.reports.user-limit-factor</name>
    <value>3</value>
  </property>

  <!-- Research shares its part evenly between jobs, and never holds more than 70%. -->
  <property>
    <name>yarn.scheduler.capacity.root.research.capacity</name>
    <value>30</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.research.maximum-capacity</name>
    <value>70</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.research.ordering-policy</name>
    <value>fair</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.research.user-limit-factor</name>
    <value>2</value>
  </property>

  <!-- Ad hoc work is kept small. -->
  <property>
    <name>yarn.scheduler.capacity.root.adhoc.capacity</name>
    <value>10</value>
  </property>
  <property>
    <name>yarn.scheduler.capacity.root.adhoc.maximum-capacity</name>
    <value>20</value>
  </property>
</configuration>
